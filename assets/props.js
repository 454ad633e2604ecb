// Sets components' props, skipping those that a component already has.
import { setProps } from "./internals.js";
import { loadStops } from "./stops.js";

const current = new Map();

// Records a prop's value, and says whether it is a new one. An empty control may hold null, "" or [].
export const recordProp = (id, name, value) => {
  const key = `${id}.${name}`;
  const text = JSON.stringify(name === "value" && value?.length === 0 ? null : (value ?? null));
  const before = current.get(key) ?? (name === "value" ? "null" : undefined);
  current.set(key, text);
  return before !== text;
};

export const applyProps = ({ following, ...components }) => {
  const changes = [];
  for (const [id, props] of Object.entries(components)) {
    const changed = Object.entries(props).filter(([name, value]) => recordProp(id, name, value));
    if (changed.length) changes.push([id, Object.fromEntries(changed)]);
  }
  if (changes.length) setProps(changes);
  if (following) loadStops(following);
};
