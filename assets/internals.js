// All that depends on the internals of Dash or Plotly. Check it when their pins in requirements.txt move.
import { byId, document } from "./page.js";

export const { createElement, useEffect, useRef, useState } = globalThis.React;

// Dash looks components and clientside callbacks up by a global name.
export const registerComponents = (components) => {
  globalThis.rocNative = components;
};

export const registerCallbacks = (callbacks) => {
  globalThis.dash_clientside.roc = callbacks;
};

// Inside a clientside callback: the inputs that changed, and a component's value that was passed as State.
export const triggeredInputs = () =>
  globalThis.dash_clientside.callback_context.triggered.map(({ prop_id, value }) => ({
    id: prop_id.slice(0, prop_id.lastIndexOf(".")),
    value,
  }));

export const stateValue = (id) => globalThis.dash_clientside.callback_context.states[`${id}.value`];

export const withoutDashProps = ({ setProps: _setProps, componentPath: _componentPath, ...props }) => props;

// One render for all the components, finished on return, so that the caller can focus or measure them.
export const setProps = (changes) =>
  globalThis.ReactDOM.flushSync(() => {
    for (const [id, props] of changes) {
      // A new Graph in a frame would be drawn from nothing, so the one that is there gets the figure.
      const { children, ...rest } = props;
      const isRedraw = children?.type === "Graph" && byId(id).firstChild;
      if (isRedraw) globalThis.dash_clientside.set_props(children.props.id, { figure: children.props.figure });
      if (!isRedraw || Object.keys(rest).length) globalThis.dash_clientside.set_props(id, isRedraw ? rest : props);
    }
  });

// Dash gives no sign when it has put a component on the page.
export const onRender = (listener) =>
  new globalThis.MutationObserver(listener).observe(document.body, { childList: true, subtree: true });

// Dash names a dropdown by its value alone, and focuses it through a hidden input. This adds its label and a tab stop.
export const labelDropdowns = () => {
  for (const list of document.querySelectorAll('.dash-dropdown:not([aria-labelledby*="-label "])')) {
    list.setAttribute("aria-labelledby", `${list.id}-label ${list.getAttribute("aria-labelledby")}`);
    list.tabIndex = 0;
  }
};

// The charts that Plotly has set up. `on` is its way to add a listener.
export const plots = () => [...document.querySelectorAll(".chart .js-plotly-plot")].filter((plot) => plot.on);

export const graphId = (plot) => plot.parentElement.id;

// The rectangle inside the axes in pixels, and functions from data to pixels within it. Null until it is drawn.
export const plotArea = (plot) => {
  const { xaxis, yaxis } = plot._fullLayout ?? {};
  if (!xaxis?._length) return null;
  return {
    left: xaxis._offset,
    top: yaxis._offset,
    width: xaxis._length,
    height: yaxis._length,
    xToPixels: (x) => xaxis.l2p(x),
    yToPixels: (y) => yaxis.l2p(y),
  };
};

export const watchPlot = (plot, { onDraw, onPick }) => {
  plot.on("plotly_afterplot", onDraw);
  plot.on("plotly_click", ({ points: [point] }) => {
    if (point?.customdata) onPick({ cutoff: point.customdata, score: point.data.meta.score });
  });
  // On a touch screen, a drag should scroll the page rather than zoom the chart.
  plot.addEventListener("touchmove", (event) => event.stopPropagation(), true);
};
