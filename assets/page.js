// The page's elements, the flags on its body that the style sheet reads, and events between modules.

// The linter rejects undefined names and does not know the browser's, so those are taken from globalThis.
export const { document } = globalThis;

export const byId = (id) => document.getElementById(id);

export const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Of the dialogs that the server fills.
export const openDialog = () => document.querySelector("dialog[data-channel][open]");

export const setFlag = (name, isOn) => document.body.classList.toggle(name, isOn);

export const hasFlag = (name) => document.body.classList.contains(name);

// For a module that must tell another which imports it.
export const emit = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));
