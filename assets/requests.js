// Uploads, downloads and other requests that are not for props. Unlike fetch, XMLHttpRequest reports upload progress.
import { showMessage } from "./messages.js";
import { document } from "./page.js";
import { askPassword, canAskPassword } from "./password.js";

export const rootPath = () => document.documentElement.dataset.root;

// From the address that the browser used, which is the public one behind any proxy.
export const linkTo = (key) => `${location.origin}${rootPath()}s/${key}`;

const outcomeOf = async ({ status, response }) => {
  if (status === 200) return { reply: response };
  const refusal = response instanceof Blob ? await new Response(response).json().catch(() => null) : response;
  const byProxy = status === 413 ? "The file is larger than this server's proxy accepts." : null;
  const problem = refusal?.problem ?? byProxy ?? `The server failed (status ${status}). Try again.`;
  return { problem, isLocked: refusal?.locked };
};

// Resolves to a reply or a problem, or to neither if it is aborted.
const send = (route, body, prepare) =>
  new Promise((resolve) => {
    const request = new globalThis.XMLHttpRequest();
    const isJson = body?.constructor === Object;
    request.open("POST", rootPath() + route);
    request.setRequestHeader("X-Requested-With", "roc-explorer");
    if (isJson) request.setRequestHeader("Content-Type", "application/json");
    request.responseType = "json";
    request.onload = () => resolve(outcomeOf(request));
    request.onerror = () => resolve({ problem: "The connection to the server broke off. Try again." });
    request.onabort = () => resolve({});
    prepare?.(request);
    request.send(isJson ? JSON.stringify(body) : body);
  });

// Resolves to the reply, or shows the error and resolves to null. `prepare` gets the request before it is sent.
// If the server wants its password, that is asked for and the request is made again.
export const post = async (route, body, prepare) => {
  showMessage("");
  let outcome = await send(route, body, prepare);
  if (outcome.isLocked && canAskPassword()) {
    const isUnlocked = await askPassword((password) => send("unlock", password));
    outcome = isUnlocked ? await send(route, body, prepare) : {};
  }
  if (outcome.problem) showMessage(outcome.problem);
  return outcome.reply ?? null;
};
