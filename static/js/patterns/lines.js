// The preview and the mistakes go by line number. The editor grows with its lines, so the numbers never have to scroll.
const editor = document.getElementById("patterns");

function numberLines() {
  const lines = editor.value.split("\n");
  editor.rows = lines.length + 1;
  document.getElementById("line-numbers").textContent = lines.map((_, index) => index + 1).join("\n");
}

numberLines();
editor.addEventListener("input", numberLines);
