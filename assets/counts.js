// The boxes for a typed table of counts: 2×2 at first, and a row for each grade on request.
import { createElement, useState } from "./internals.js";

const HEADINGS = ["Result", "With the condition", "Without it"];
const FIRST_RESULTS = ["Positive", "Negative"];

const box = (row, column) =>
  createElement("input", {
    key: `${row} ${column}`,
    "aria-label": `${HEADINGS[column]}, row ${row + 1}`,
    autoComplete: "off",
    maxLength: 100,
    inputMode: column ? "numeric" : "text",
    defaultValue: column ? "" : FIRST_RESULTS[row],
  });

export const CountsGrid = ({ id, most }) => {
  const [length, setLength] = useState(FIRST_RESULTS.length);
  const more = { type: "button", className: "link", hidden: length >= most, onClick: () => setLength(length + 1) };
  return createElement(
    "div",
    { id },
    HEADINGS.map((heading) => createElement("b", { key: heading }, heading)),
    Array.from({ length }, (_, row) => HEADINGS.map((_, column) => box(row, column))),
    createElement("button", more, "+ Add a grade"),
  );
};

export const countRows = (values) =>
  Array.from(
    { length: values.length / HEADINGS.length },
    (_, row) => values.slice(HEADINGS.length * row, HEADINGS.length * (row + 1)),
  );
