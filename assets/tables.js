// A table with its footnotes, a way to copy it, and cells that are more than text.
import { createElement } from "./internals.js";
import { Table } from "./native.js";

// The server gives the places of zero, the interval's ends and the estimate, in percent of the width.
const intervalBar = ([zero, low, estimate, high]) =>
  createElement("span", {
    className: "interval-bar",
    style: { "--zero": `${zero}%`, "--low": `${low}%`, "--estimate": `${estimate}%`, "--high": `${high}%` },
  }, createElement("i"));

const drawn = (cell) => {
  if (cell?.bar) return { text: intervalBar(cell.bar) };
  if (cell?.colour) {
    const dot = createElement("i", { key: "dot", className: "swatch", style: { background: cell.colour } });
    return { text: [dot, cell.text] };
  }
  if (cell?.ends) {
    return {
      text: [createElement("b", { key: "b" }, cell.text), " ", createElement("small", { key: "s" }, cell.ends)],
    };
  }
  return cell;
};

// A table that `hasHeading` has its Copy button there.
export const FullTable = ({ footnotes, hasHeading, ...props }) => [
  createElement(Table, { ...props, key: "table", rows: props.rows.map((row) => row.map(drawn)) }),
  footnotes?.length > 0 &&
  createElement("p", { key: "notes", id: `${props.id}-footnotes`, className: "small footnotes" }, footnotes.join(" ")),
  !hasHeading && props.rows.length > 0 &&
  createElement(
    "button",
    { key: "copy", type: "button", className: "link copy-rows", "data-copies-table": props.id },
    props.className.includes("abridged") ? "Copy all rows" : "Copy these rows",
  ),
];
