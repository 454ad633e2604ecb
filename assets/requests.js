// Requests to the server's own routes, outside Dash.
{
  const roc = (window.roc ??= {});
  roc.root = () => document.documentElement.dataset.root;

  // Gives the reply; or nothing, having said why. `prepare` gets the request before it is sent.
  roc.post = (route, body, prepare) =>
    new Promise((settle) => {
      const request = new XMLHttpRequest();
      const isJson = body?.constructor === Object;
      request.open("POST", roc.root() + route);
      request.setRequestHeader("X-Requested-With", "roc-explorer");
      if (isJson) request.setRequestHeader("Content-Type", "application/json");
      request.responseType = "json";
      request.onload = async () => {
        const { status, response } = request;
        if (status === 200) return settle(response);
        const reply = response instanceof Blob ? await new Response(response).json().catch(() => null) : response;
        const byProxy = status === 413 ? "The file is larger than this server's proxy accepts." : null;
        roc.say(reply?.problem ?? byProxy ?? `The server failed (status ${status}). Try again.`);
      };
      request.onerror = () => roc.say("The connection to the server broke off. Try again.");
      request.onloadend = () => settle(null);
      prepare?.(request);
      roc.say("");
      request.send(isJson ? JSON.stringify(body) : body);
    });
}
