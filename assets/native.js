// The browser's own controls as Dash components: they have accessible names, and work well on phones.
import { createElement, useEffect, useRef, withoutDashProps } from "./internals.js";
import { recordProp } from "./props.js";
import { linkTo } from "./requests.js";
import { showStop } from "./stops.js";
import { fillBox } from "./typing.js";
import { edit } from "./view.js";

const report = (props, value) => {
  recordProp(props.id, "value", value);
  props.setProps({ value });
  edit([props.id, value]);
};

const attributes = (props) => {
  const { manual: _manual, value: _value, options: _options, prompt: _prompt, children: _children, ...rest } = props;
  return withoutDashProps(rest);
};

// It reports on Enter or on leaving, not at each key. A `manual` one is left to another script.
export const Input = (props) => {
  const element = useRef();
  const field = props.type === "checkbox" ? "checked" : "value";
  useEffect(() => {
    if (props.value === undefined) return;
    if (field === "checked") element.current.checked = props.value;
    else fillBox(element.current, String(props.value ?? ""));
  }, [props.value]);
  useEffect(() => {
    if (!props.manual) element.current.onchange = ({ target }) => report(props, target[field]);
  });
  return createElement("input", { ...attributes(props), ref: element });
};

const selection = (props) =>
  props.manual
    ? { defaultValue: props.value }
    : { value: props.value ?? "", onChange: ({ target }) => report(props, target.value) };

export const Select = (props) =>
  createElement(
    "select",
    { ...attributes(props), ...selection(props) },
    props.prompt && createElement("option", { value: "", disabled: true, hidden: true }, props.prompt),
    props.options.map(({ value, label }) => createElement("option", { key: value, value }, label)),
  );

export const Choice = (props) =>
  createElement(
    "div",
    { id: props.id, className: "choice", role: "radiogroup", "aria-labelledby": `${props.id}-label` },
    props.options.map(({ value, label }) =>
      createElement(
        "label",
        { key: value, title: label },
        createElement("input", {
          type: "radio",
          name: props.id,
          value,
          checked: value === props.value,
          onChange: () => report(props, value),
        }),
        createElement("span", null, label),
      )
    ),
  );

// view.js makes the edits when it is clicked.
export const editButton = (edits, props, ...children) =>
  createElement("button", { ...props, "data-edits": JSON.stringify(edits) }, ...children);

// In the reader's own time zone.
const localTime = (seconds) => {
  const date = new Date(1000 * seconds);
  const text = date.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return createElement("time", { dateTime: date.toISOString() }, text);
};

// The start of its key tells a link from another of the same view.
const sharedLink = ({ link, text }) => [
  createElement("a", { key: "title", href: linkTo(link), target: "_blank" }, text),
  createElement("small", { key: "key" }, `s/${link.slice(0, 6)}…`),
];

const linkActions = ({ text, deletes, embeds }) => [
  embeds && createElement("button", { key: "embed", className: "link", "data-embeds": embeds }, "Embed"),
  createElement("button", { key: "delete", className: "link", "data-deletes": deletes }, text),
];

// One component for a whole table: Dash would make one for each cell, which is slow.
export const Table = ({ id, label, className, header, rows }) => {
  useEffect(() => showStop(), [rows]);
  const content = (cell) => {
    if (typeof cell !== "object") return cell;
    if (cell.edits) return editButton(cell.edits, { className: "link" }, cell.text);
    if (cell.deletes) return linkActions(cell);
    if (cell.link) return sharedLink(cell);
    if (cell.time) return localTime(cell.time);
    return cell.follows ? createElement("span", { "data-follows": cell.follows }) : cell.text;
  };
  const line = (cells, key, tag) =>
    createElement(
      "tr",
      { key, className: cells[0]?.marked ? "marked" : null },
      cells.map((cell, column) => createElement(column ? tag : "th", { key: column }, content(cell))),
    );
  return createElement(
    "div",
    { id, className: `table ${className}`, hidden: !rows.length, tabIndex: 0, role: "region", "aria-label": label },
    createElement(
      "table",
      null,
      createElement("thead", null, line(header, 0, "th")),
      createElement("tbody", null, rows.map((cells, key) => line(cells, key, "td"))),
    ),
  );
};
