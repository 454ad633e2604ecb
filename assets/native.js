// The browser's own controls as Dash components: they have accessible names, and work well on phones.
{
  const roc = (window.roc ??= {});
  const h = (...parts) => React.createElement(...parts);

  const report = ({ id, setProps }, value) => {
    roc.differs(id, "value", value);
    setProps({ value });
    roc.edit([id, value]);
  };

  const attributes = ({ manual, value, options, prompt, setProps, componentPath, children, ...rest }) => rest;

  // It reports on Enter or on leaving, not at each key. A `manual` one is left to another script.
  const Input = (props) => {
    const element = React.useRef();
    const field = props.type === "checkbox" ? "checked" : "value";
    React.useEffect(() => {
      if (props.value === undefined) return;
      if (field === "checked") element.current.checked = props.value;
      else roc.fill(element.current, String(props.value ?? ""));
    }, [props.value]);
    React.useEffect(() => {
      if (!props.manual) element.current.onchange = ({ target }) => report(props, target[field]);
    });
    return h("input", { ...attributes(props), ref: element });
  };

  const selection = (props) =>
    props.manual
      ? { defaultValue: props.value }
      : { value: props.value ?? "", onChange: ({ target }) => report(props, target.value) };

  const Select = (props) =>
    h(
      "select",
      { ...attributes(props), ...selection(props) },
      props.prompt && h("option", { value: "", disabled: true, hidden: true }, props.prompt),
      props.options.map(({ value, label }) => h("option", { key: value, value }, label)),
    );

  const Choice = (props) =>
    h(
      "div",
      { id: props.id, className: "choice", role: "radiogroup", "aria-labelledby": `${props.id}-label` },
      props.options.map(({ value, label }) =>
        h(
          "label",
          { key: value, title: label },
          h("input", {
            type: "radio",
            name: props.id,
            value,
            checked: value === props.value,
            onChange: () => report(props, value),
          }),
          h("span", null, label),
        ),
      ),
    );

  // In the reader's own time zone.
  const moment = (seconds) => {
    const date = new Date(1000 * seconds);
    const text = date.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
    return h("time", { dateTime: date.toISOString() }, text);
  };

  // The start of its key tells a link from another of the same view.
  const sharedLink = ({ link, text }) => [
    h("a", { key: "title", href: roc.linkTo(link), target: "_blank" }, text),
    h("small", { key: "key" }, `s/${link.slice(0, 6)}…`),
  ];

  // One component for a whole table: Dash would make one for each cell, which is slow.
  const Table = ({ id, label, className, header, rows }) => {
    React.useEffect(() => roc.paint(), [rows]);
    const content = (cell) => {
      if (typeof cell !== "object") return cell;
      if (cell.edits) return h("button", { className: "link", "data-edits": JSON.stringify(cell.edits) }, cell.text);
      if (cell.deletes) return h("button", { className: "link", "data-deletes": cell.deletes }, cell.text);
      if (cell.link) return sharedLink(cell);
      if (cell.time) return moment(cell.time);
      return cell.follows ? h("span", { "data-follows": cell.follows }) : cell.text;
    };
    const line = (cells, key, tag) =>
      h(
        "tr",
        { key, className: cells[0]?.marked ? "marked" : null },
        cells.map((cell, column) => h(column ? tag : "th", { key: column }, content(cell))),
      );
    return h(
      "div",
      { id, className: `table ${className}`, hidden: !rows.length, tabIndex: 0, role: "region", "aria-label": label },
      h("table", null, h("thead", null, line(header, 0, "th")), h("tbody", null, rows.map((r, k) => line(r, k, "td")))),
    );
  };

  window.rocNative = { Input, Select, Choice, Table };

  // Dash names a dropdown by its value alone, and sends the focus to it through a hidden input. When one
  // appears, it gets its label and takes the focus itself.
  new MutationObserver(() => {
    for (const list of document.querySelectorAll('.dash-dropdown:not([aria-labelledby*="-label "])')) {
      list.setAttribute("aria-labelledby", `${list.id}-label ${list.getAttribute("aria-labelledby")}`);
      list.tabIndex = 0;
    }
  }).observe(document.body, { childList: true, subtree: true });
}
