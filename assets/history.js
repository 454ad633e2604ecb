// Views survive a reload. They are kept in this browser: the address holds only a random name for one.
import { document } from "./page.js";
import { linkTo, rootPath } from "./requests.js";

const PREFIX = "roc-view:";
const UPLOAD_PREFIX = "roc-set-up:";
const LINKS = "roc-links";
const MOST_KEPT = 40;
const MOST_LINKS = 10;
let name = null; // Made anew at each load, so that two tabs never write to one.

// In another site's frame, the page neither keeps nor recalls anything.
export const isEmbedded = "embedded" in document.documentElement.dataset;

const keys = (prefix = PREFIX) => Object.keys(localStorage).filter((key) => key.startsWith(prefix));

// A browser can be set to refuse storage. The page then works, but forgets.
const withStorage = (use) => {
  try {
    return isEmbedded ? null : use();
  } catch {
    return null;
  }
};

export const storeState = (state) =>
  withStorage(() => {
    if (!name) {
      for (const key of keys().sort().slice(0, -MOST_KEPT)) localStorage.removeItem(key);
      name = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
    }
    const [, link] = state.view?.data.match(/^link:(.*)/) ?? [];
    const address = `${link ? linkTo(link) : location.origin + rootPath()}#${name}`;
    if (address !== location.href) globalThis.history.replaceState(null, "", address);
    localStorage.setItem(PREFIX + name, JSON.stringify(state));
  });

export const restoreState = () => {
  if (isEmbedded) return {};
  const wanted = location.hash.slice(1);
  const state = wanted && withStorage(() => JSON.parse(localStorage.getItem(PREFIX + wanted)));
  const link = location.pathname.slice(rootPath().length).match(/^s\/(\w+)/)?.[1];
  const notice = "That address opens only in the browser that made it. To show a view to others, use Share.";
  return state ? { state } : { state: link && { edits: [["data", `link:${link}`]] }, notice: wanted ? notice : "" };
};

// The links that this browser has opened, the latest first. The list of data leads back to them.
let links = [];

export const visitedLinks = () => withStorage(() => JSON.parse(localStorage.getItem(LINKS))) ?? links;

export const recordVisit = (data) => {
  if (!data.startsWith("link:")) return;
  links = [...new Set([data, ...visitedLinks()])].slice(0, MOST_LINKS);
  withStorage(() => localStorage.setItem(LINKS, JSON.stringify(links)));
};

// How each upload or link was last set up. The map serves a browser that refuses storage.
const setUps = new Map();

export const storeSetUp = (state) => {
  const data = state.view?.data;
  if (!/^(upload|link):/.test(data ?? "") || state.edits.some(([id]) => id === "data")) return;
  setUps.set(data, state);
  withStorage(() => localStorage.setItem(UPLOAD_PREFIX + data, JSON.stringify(state)));
};

export const restoreSetUp = (data) =>
  withStorage(() => JSON.parse(localStorage.getItem(UPLOAD_PREFIX + data))) ?? setUps.get(data);

// Uploads and links expire on the server, and what this browser holds about them should not outlast them.
export const keepSetUpsOf = (offered) =>
  withStorage(() => {
    for (const key of keys(UPLOAD_PREFIX)) {
      if (!offered.includes(key.slice(UPLOAD_PREFIX.length))) localStorage.removeItem(key);
    }
  });

export const forgetViewsOf = (data) =>
  withStorage(() => {
    for (const key of [...keys(), ...keys(UPLOAD_PREFIX)]) {
      // A view that has it only as its validation file is kept, and goes on without it.
      const { view, edits } = JSON.parse(localStorage.getItem(key));
      const isOfIt = view?.data === data || edits.some(([id, value]) => id === "data" && value === data);
      if (isOfIt) localStorage.removeItem(key);
    }
  });

if (!isEmbedded) globalThis.addEventListener("hashchange", () => location.reload());
