// Files and addresses go straight to the server's routes. The page keeps only the key that comes back.
import { showMessage } from "./messages.js";
import { byId, document, setFlag } from "./page.js";
import { applyProps } from "./props.js";
import { post } from "./requests.js";
import { edit, openUpload } from "./view.js";

let transfer = null;

// With no share, the bar only shows that work is going on.
const showTransfer = (text, share) =>
  applyProps({ "transfer-text": { children: text }, "transfer-bar": { value: share?.toFixed(2) ?? null } });

const send = async (route, body, prepare) => {
  transfer?.abort();
  let own;
  setFlag("transfers", true);
  const reply = await post(route, body, (request) => {
    own = transfer = request;
    prepare?.(request);
  });
  if (own === transfer) setFlag("transfers", false);
  if (reply?.edits) edit(["data", reply.data], ...reply.edits);
  else if (reply?.data) openUpload(reply.data);
  return reply;
};

const upload = async (file) => {
  showTransfer("Uploading…");
  if (!(await send(`room?bytes=${file.size}`))) return;
  send("upload", file, (request) => {
    request.setRequestHeader("X-File-Name", encodeURIComponent(file.name));
    request.upload.onprogress = ({ loaded, total }) =>
      loaded < total
        ? showTransfer(`Uploading: ${Math.floor((100 * loaded) / total)}%`, loaded / total)
        : showTransfer("Reading…");
  });
};

export const sendCounts = (rows) => {
  showTransfer("Reading…");
  return send("counts", { rows });
};

const uploadOne = (files) =>
  files.length === 1 ? upload(files[0]) : showMessage(`That was ${files.length} files. Bring one table at a time.`);

const fetchAddress = () => {
  showTransfer("Fetching…");
  send("fetch", byId("url").value);
};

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
  const files = /[\r\n]/.test(text.trim()) ? [new File([text], "Pasted cells")] : event.clipboardData.files;
  if (inBox || !files.length) return;
  event.preventDefault();
  uploadOne(files);
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setFlag("dropping", type === "dragover");
    if (type === "drop") uploadOne(event.dataTransfer.files);
  });
}
