// Files and addresses go straight to the server's routes. The page keeps only the key that comes back.
{
  const roc = (window.roc ??= {});
  const byId = (id) => document.getElementById(id);
  let transfer = null;

  const showProgress = (text, share) => {
    byId("transfer-text").textContent = text;
    share === undefined ? byId("transfer-bar").removeAttribute("value") : (byId("transfer-bar").value = share);
  };

  const send = (route, body, name) => {
    transfer?.abort();
    const request = (transfer = new XMLHttpRequest());
    request.open("POST", document.documentElement.dataset.root + route);
    request.setRequestHeader("X-File-Name", encodeURIComponent(name ?? ""));
    request.responseType = "json";
    if (name) {
      request.upload.onprogress = ({ loaded, total }) =>
        loaded < total ? showProgress(`Uploading: ${Math.floor((100 * loaded) / total)}%`, loaded / total) : showProgress("Reading…");
    }
    request.onload = () => {
      const { data, problem } = request.response ?? {};
      const refused = request.status === 413 ? "The file is larger than this server's proxy accepts." : null;
      if (data) roc.edit(["data", data]);
      else roc.say(problem ?? refused ?? `The server could not take the file (status ${request.status}). Try again.`);
    };
    request.onerror = () => roc.say("The transfer broke off, and nothing was kept. Check the connection and try again.");
    request.onloadend = () => document.body.classList.remove("transfers");
    document.body.classList.add("transfers");
    roc.say("");
    showProgress(name ? "Uploading…" : "Fetching…");
    request.send(body);
  };

  const upload = (file) => {
    const most = Number(document.documentElement.dataset.mostBytes);
    if (file.size <= most) return send("upload", file, file.name);
    const megabytes = (most / 2 ** 20).toLocaleString("en");
    roc.say(`The file is larger than the limit of ${megabytes} MB (ROC_MAX_UPLOAD_MB). Keep only the columns that you need.`);
  };

  const uploadOne = (files) =>
    files.length === 1 ? upload(files[0]) : roc.say(`That was ${files.length} files. Bring one table at a time.`);

  const fetchAddress = () => send("fetch", byId("url").value);

  document.addEventListener("change", ({ target }) => {
    if (target.id !== "upload" || !target.files.length) return;
    uploadOne(target.files);
    target.value = ""; // So that the same file, once corrected, can be chosen again.
  });

  document.addEventListener("click", ({ target }) => {
    if (target.id === "example-url") byId("url").value = target.dataset.url;
    if (target.id === "example-url" || target.id === "fetch") fetchAddress();
    if (target.id === "transfer-cancel") transfer.abort();
  });

  document.addEventListener("keydown", ({ target, key }) => {
    if (target.id === "url" && key === "Enter") fetchAddress();
  });

  // Cells come as several lines. On a phone, the address box is the place to paste them.
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    const inBox = event.target.matches?.("input:not([type=file], [type=range], [type=radio], #url)");
    if (inBox || !(/[\r\n]/.test(text.trim()) || event.clipboardData.files.length)) return;
    event.preventDefault();
    /[\r\n]/.test(text.trim()) ? upload(new File([text], "Pasted cells")) : uploadOne(event.clipboardData.files);
  });

  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") uploadOne(event.dataTransfer.files);
    });
  }
}
