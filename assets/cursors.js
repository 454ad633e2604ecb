// Markers drawn over the charts. Moving one through Plotly would take several frames.
import { graphId, plotArea, plots, watchPlot } from "./internals.js";
import { create, emit } from "./page.js";

const overlays = new WeakMap();

const appendDiv = (parent, className = "") => parent.appendChild(create("div", { className }));

// Gives each new chart an overlay. `repaint` is called now, and after each resize, zoom or new figure.
export const addOverlays = (repaint) => {
  const added = plots().filter((plot) => !overlays.has(plot));
  for (const plot of added) {
    watchPlot(plot, { onDraw: repaint, onPick: (point) => emit("cutoffpick", point) });
    overlays.set(plot, appendDiv(plot.closest(".chart"), "cursors"));
  }
  if (added.length) repaint();
};

const placeCursor = (marker, { x, y, colour, fades }, stop, area) => {
  const index = x.length > 1 ? stop : 0; // Another score's cursor does not move.
  const left = area.xToPixels(x[index]);
  const top = y ? area.yToPixels(y[index]) : 0;
  const isInside = left > -1 && left < area.width + 1 && top > -1 && top < area.height + 1;
  const place = `--x:${left}px;--y:${top}px;--right:${area.width - left}px;--below:${area.height - top}px`;
  marker.className = y ? `dot ${colour ? "small-dot" : "guided"}` : `upright fades-${fades}`;
  marker.style.cssText = isInside ? `${place};color:${colour ?? "inherit"}` : "display:none";
};

export const placeCursors = (cursorsOf, stop) => {
  for (const plot of plots()) {
    const overlay = overlays.get(plot);
    const area = plotArea(plot);
    if (!overlay || !area) continue;
    const cursors = cursorsOf(graphId(plot)) ?? [];
    overlay.style.cssText = `left:${area.left}px;top:${area.top}px;width:${area.width}px;height:${area.height}px`;
    while (overlay.children.length > cursors.length) overlay.lastChild.remove();
    cursors.forEach((cursor, index) => placeCursor(overlay.children[index] ?? appendDiv(overlay), cursor, stop, area));
  }
};
