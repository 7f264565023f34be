// The server is told only a file's own name, and the subcorpora are its folders.
document.addEventListener("submit", ({ target: form }) => {
  const { folder, paths } = form.elements;
  if (folder) paths.value = [...folder.files].map((file) => file.webkitRelativePath.replace(/\s/g, " ")).join("\n");
});
