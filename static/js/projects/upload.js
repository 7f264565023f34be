// Sends chosen or dropped files, folders included, in several requests, and shows how far it has got.
const FILES_A_REQUEST = 400;

// The form comes and goes as the page refreshes itself.
const findForm = () => document.getElementById("upload");

async function* filesIn(entry) {
  if (entry.isFile) {
    yield { path: entry.fullPath, file: await new Promise((resolve, reject) => entry.file(resolve, reject)) };
    return;
  }
  const reader = entry.createReader();
  // Each call gives only some of a folder's entries.
  for (let entries; (entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
    for (const child of entries) yield* filesIn(child);
  }
}

function send(form, files, onProgress) {
  const body = new FormData();
  body.append("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  for (const { path, file } of files) {
    body.append("paths", path);
    body.append("files", file);
  }
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.upload.onprogress = (event) => onProgress((files.length * event.loaded) / event.total);
    request.onloadend = () => (request.status === 204 ? resolve() : reject(request.status));
    request.open("POST", form.action);
    request.send(body);
  });
}

function explain(status) {
  if (status === 413) return gettext("That is too much for one upload. Send the files in smaller groups.");
  if (status === 507) return gettext("The server's disk is full.");
  return gettext("The upload was cut short. Reload the page and send the rest again.");
}

async function upload(files) {
  const form = findForm();
  if (!form || !files.length) return;
  const progress = form.querySelector("progress");
  const failure = form.querySelector("[role=alert]");
  files.sort((one, other) => (one.path < other.path ? -1 : 1));
  Object.assign(progress, { hidden: false, max: files.length, value: 0 });
  failure.hidden = true;
  let sent = 0;
  try {
    for (; sent < files.length; sent += FILES_A_REQUEST) {
      await send(form, files.slice(sent, sent + FILES_A_REQUEST), (count) => (progress.value = sent + count));
    }
    location.reload();
  } catch (status) {
    const arrived = interpolate(gettext("%(sent)s of %(total)s files arrived."), { sent, total: files.length }, true);
    Object.assign(failure, { hidden: false, textContent: `${explain(status)} ${arrived}` });
    progress.hidden = true;
    form.reset();
  }
}

document.addEventListener("change", ({ target }) => {
  if (target.form?.id === "upload") upload([...target.files].map((file) => ({ path: file.name, file })));
});

// The whole window takes a drop: a near miss would otherwise leave the page for the file.
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  findForm()?.classList.add("over");
});
document.addEventListener("dragleave", () => findForm()?.classList.remove("over"));
document.addEventListener("drop", async (event) => {
  event.preventDefault();
  findForm()?.classList.remove("over");
  const dropped = [...event.dataTransfer.items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const files = [];
  for (const [entry, file] of dropped) {
    if (entry?.isDirectory) for await (const found of filesIn(entry)) files.push(found);
    else if (file) files.push({ path: file.name, file });
  }
  upload(files);
});
