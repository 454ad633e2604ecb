// The lists of columns. Dash takes a second to index 20,000 names, so each list gets only those that match.
import { applyProps } from "./props.js";

const MAX_OPTIONS = 300;
const searches = {};
let lists = [];
let names = [];

export const setColumnLists = (ids) => {
  lists = ids;
};

export const columnNames = () => names;

const optionsFor = (id, value) => {
  const search = (searches[id] ?? "").toLowerCase();
  const found = search ? names.filter((name) => name.toLowerCase().includes(search)) : names;
  const chosen = [value ?? []].flat().filter((name) => names.includes(name));
  const options = [...new Set([...found.slice(0, MAX_OPTIONS), ...chosen])].map((name) => ({
    label: name,
    value: name,
  }));
  const hint = `Type to search all ${names.length.toLocaleString("en")}`;
  return found.length > MAX_OPTIONS && !search ? [{ label: hint, value: "", disabled: true }, ...options] : options;
};

// Adds each list's options to an answer's props.
export const withColumnOptions = ({ props, names: sent }) => {
  names = sent ?? names;
  for (const id of lists) props[id] = { ...props[id], options: optionsFor(id, props[id]?.value) };
  return props;
};

export const searchColumns = (id, search, value) => {
  searches[id] = search;
  if (names.length > MAX_OPTIONS) applyProps({ [id]: { options: optionsFor(id, value) } });
};
