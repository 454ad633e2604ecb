// The boxes for names and units. Each keeps its element between answers, and so its focus and what is being typed.
import { createElement, useEffect, useRef } from "./internals.js";
import { fillBox } from "./typing.js";
import { edit } from "./view.js";

const Box = ({ option, of, value, label, placeholder, longest }) => {
  const element = useRef();
  useEffect(() => {
    fillBox(element.current, value);
  }, [value]);
  useEffect(() => {
    element.current.onchange = ({ target }) => edit(["name", [option, of, target.value]]);
  });
  const props = { ref: element, "aria-label": label, placeholder, maxLength: longest, autoComplete: "off" };
  return createElement("input", props);
};

const row = ({ option, key, original, name, unit, isValue }, longest) => {
  const box = (props) => createElement(Box, { of: key, longest, ...props });
  return createElement(
    "div",
    { key, className: isValue ? "name-row of-value" : "name-row" },
    createElement("span", { title: original }, original),
    box({ option, value: name, label: option === "title" ? "Title" : `Name for ${original}` }),
    typeof unit === "string" && box({ option: "unit", value: unit, label: `Unit of ${original}`, placeholder: "Unit" }),
  );
};

export const NameBoxes = ({ id, parts, longest }) =>
  createElement(
    "div",
    { id, className: "of-view" },
    parts.map(({ title, rows }) =>
      createElement("section", { key: title }, createElement("h3", null, title), rows.map((own) => row(own, longest)))
    ),
  );
