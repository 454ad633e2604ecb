// The slider looks up the stop that the server prepared, and shows its texts. It computes nothing.
{
  const roc = (window.roc ??= {});
  const byId = (id) => document.getElementById(id);
  let prepared = {};
  let stop = 0;
  let dragging = false;
  let resting;

  const unpack = (text) => {
    const characters = atob(text);
    const bytes = new Uint8Array(characters.length).map((_, index) => characters.charCodeAt(index));
    return new Float32Array(bytes.buffer);
  };

  roc.follow = (sent) => {
    const more = { ...sent };
    for (const [name, value] of Object.entries(sent)) {
      if (name.startsWith("text:")) more[name] = value.split("\n");
      if (name.startsWith("cursors:")) more[name] = value.map((c) => ({ ...c, x: unpack(c.x), y: c.y && unpack(c.y) }));
    }
    prepared = more.slider ? more : { ...prepared, ...more };
    if (more.slider) stop = more.slider.current;
    roc.paint();
  };

  roc.paint = () => {
    if (!prepared.slider) return;
    for (const element of document.querySelectorAll("[data-follows]")) {
      const text = prepared[`text:${element.dataset.follows}`]?.[stop] ?? "";
      if (element.textContent !== text) element.textContent = text;
    }
    roc.placeCursors((id) => prepared[`cursors:${id}`], stop);
  };

  roc.showCutoff = () => {
    const text = (name) => prepared[`text:${name}`][stop];
    const said = `${text("condition")}: sensitivity ${text("sensitivity")}, specificity ${text("specificity")}`;
    roc.fill(byId("cutoff"), text("cutoff"));
    byId("cutoff-slider").value = prepared.slider.places[stop];
    byId("cutoff-slider").setAttribute("aria-valuetext", said);
  };

  const moveTo = (target) => {
    const moved = target !== stop;
    stop = target;
    roc.showCutoff();
    if (!moved) return;
    roc.paint();
    roc.moved(prepared["text:cutoff"][stop]);
    if (!dragging) rest(250);
  };

  const rest = (pause) => {
    clearTimeout(resting);
    roc.save();
    resting = setTimeout(roc.rested, pause);
  };

  // Without a request, if the cutoff is one of the stops.
  roc.goToCutoff = (text) => {
    const found = prepared["text:cutoff"].indexOf(text);
    found < 0 ? roc.edit(["cutoff", text]) : moveTo(found);
  };

  document.addEventListener("input", ({ target }) => {
    if (target.id !== "cutoff-slider" || !prepared.slider) return;
    const { places } = prepared.slider;
    const place = target.valueAsNumber;
    const distance = (index) => Math.abs(places[index] - place);
    let nearest = places.reduce((best, _, index) => (distance(index) < distance(best) ? index : best), stop);
    // An arrow key moves by far less than the gap between stops, and means the next one.
    if (!dragging && nearest === stop) nearest += Math.sign(place - places[stop]);
    moveTo(Math.max(0, Math.min(places.length - 1, nearest)));
  });

  document.addEventListener("pointerdown", ({ target }) => {
    dragging = target.id === "cutoff-slider";
    if (dragging) clearTimeout(resting);
  });
  // A touch ends with touchend even where the browser has cancelled its pointer.
  for (const ending of ["mouseup", "touchend", "touchcancel", "keydown"]) {
    document.addEventListener(ending, () => {
      if (dragging) rest(0);
      dragging = false;
    });
  }
}
