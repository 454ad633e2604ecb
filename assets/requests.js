// Uploads, downloads and other requests that are not for props. Unlike fetch, XMLHttpRequest reports upload progress.
import { showMessage } from "./messages.js";
import { document } from "./page.js";

export const rootPath = () => document.documentElement.dataset.root;

// From the address that the browser used, which is the public one behind any proxy.
export const linkTo = (key) => `${location.origin}${rootPath()}s/${key}`;

// Resolves to the reply, or shows the error and resolves to null. `prepare` gets the request before it is sent.
export const post = (route, body, prepare) =>
  new Promise((resolve) => {
    const request = new globalThis.XMLHttpRequest();
    const isJson = body?.constructor === Object;
    request.open("POST", rootPath() + route);
    request.setRequestHeader("X-Requested-With", "roc-explorer");
    if (isJson) request.setRequestHeader("Content-Type", "application/json");
    request.responseType = "json";
    request.onload = async () => {
      const { status, response } = request;
      if (status === 200) return resolve(response);
      const reply = response instanceof Blob ? await new Response(response).json().catch(() => null) : response;
      const byProxy = status === 413 ? "The file is larger than this server's proxy accepts." : null;
      showMessage(reply?.problem ?? byProxy ?? `The server failed (status ${status}). Try again.`);
    };
    request.onerror = () => showMessage("The connection to the server broke off. Try again.");
    request.onloadend = () => resolve(null);
    prepare?.(request);
    showMessage("");
    request.send(isJson ? JSON.stringify(body) : body);
  });
