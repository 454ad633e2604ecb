// Which tab is open, and which control a message is about.
{
  const roc = (window.roc ??= {});
  const tabs = () => [...document.querySelectorAll("[role=tab]")];

  roc.showTab = (name) => {
    roc.tab = tabs().some((tab) => tab.dataset.tab === name) ? name : "curve";
    document.body.dataset.tab = roc.tab;
    for (const tab of tabs()) {
      const open = tab.dataset.tab === roc.tab;
      tab.setAttribute("aria-selected", open);
      tab.tabIndex = open ? 0 : -1;
      document.getElementById(tab.getAttribute("aria-controls")).hidden = !open;
    }
    offerTheWay();
  };

  roc.pointTo = (option) => {
    for (const field of document.querySelectorAll(".asked")) field.classList.remove("asked");
    for (const id of option ? [`${option}-field`, `${option}-one-field`] : []) {
      const field = document.getElementById(id);
      field?.classList.add("asked");
      field?.closest("details")?.setAttribute("open", "");
    }
    offerTheWay();
  };

  const askedControl = () => document.querySelector(".asked:not([hidden])");

  const offerTheWay = () => {
    const isFar = askedControl()?.closest("[hidden]") || askedControl()?.getBoundingClientRect().bottom > innerHeight;
    document.getElementById("to-control").hidden = !isFar;
  };

  const goToControl = () => {
    const pane = askedControl().closest(".pane");
    if (pane) roc.edit(["tab", pane.id.replace("pane-", "")]);
    askedControl().scrollIntoView({ block: "center" });
    askedControl().querySelector("select, button, input:not([aria-hidden])").focus();
    offerTheWay();
  };

  document.addEventListener("click", ({ target }) => {
    if (target.role === "tab") roc.edit(["tab", target.dataset.tab]);
    if (target.id === "to-control") goToControl();
    if (target.id === "to-options") document.querySelector("aside").scrollIntoView({ behavior: "smooth" });
  });

  document.addEventListener("keydown", ({ target, key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (target.role !== "tab" || !step) return;
    const next = tabs().at((tabs().indexOf(target) + step) % tabs().length);
    next.focus();
    next.click();
  });
}
