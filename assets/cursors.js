// Markers drawn over the charts. Moving one through Plotly would take several frames.
{
  const roc = (window.roc ??= {});
  const layers = new WeakMap();

  const div = (className, parent) => parent.appendChild(Object.assign(document.createElement("div"), { className }));

  const wire = (plot) => {
    plot.on("plotly_afterplot", roc.paint);
    plot.on("plotly_click", ({ points: [point] }) => {
      if (!point?.customdata) return;
      const score = point.data.meta.score;
      score === roc.activeScore ? roc.goToCutoff(point.customdata) : roc.edit(["active", score], ["cutoff", point.customdata]);
    });
    // On a touch screen, a drag should scroll the page rather than zoom the chart.
    plot.addEventListener("touchmove", (event) => event.stopPropagation(), true);
    layers.set(plot, div("cursors", plot.closest(".chart")));
  };

  roc.placeCursors = (cursorsOf, stop) => {
    for (const plot of document.querySelectorAll(".chart .js-plotly-plot")) {
      const { xaxis, yaxis } = plot._fullLayout ?? {};
      if (!xaxis?._length || !plot.on) continue;
      if (!layers.has(plot)) wire(plot);
      const layer = layers.get(plot);
      const cursors = cursorsOf(plot.parentElement.id) ?? [];
      layer.style.cssText = `left:${xaxis._offset}px;top:${yaxis._offset}px;width:${xaxis._length}px;height:${yaxis._length}px`;
      while (layer.children.length > cursors.length) layer.lastChild.remove();
      cursors.forEach(({ x, y, colour, fades }, index) => {
        const mark = layer.children[index] ?? div("", layer);
        const at = x.length > 1 ? stop : 0; // Another score's cursor has one place.
        const across = xaxis.l2p(x[at]);
        const down = y ? yaxis.l2p(y[at]) : 0;
        const inside = across > -1 && across < xaxis._length + 1 && down > -1 && down < yaxis._length + 1;
        mark.className = y ? `dot ${colour ? "small-dot" : "guided"}` : `upright fades-${fades}`;
        mark.style.cssText = inside
          ? `--x:${across}px;--y:${down}px;--right:${xaxis._length - across}px;--below:${yaxis._length - down}px;color:${colour ?? "inherit"}`
          : "display:none";
      });
    }
  };

  // A chart appears some time after its props are set, and says nothing when it does.
  new MutationObserver(() => {
    const plots = document.querySelectorAll(".chart .js-plotly-plot");
    if ([...plots].some((plot) => plot.on && !layers.has(plot))) roc.paint();
  }).observe(document.body, { childList: true, subtree: true });
}
