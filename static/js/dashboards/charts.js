// Draws each <figure class="chart"> from the Plotly JSON inside it, in the page's colours. The study's report inlines this.

const sources = new WeakMap();
const gettext = globalThis.gettext ?? String; // The report has no catalogue.
const locale = document.documentElement.lang;
const dictionary = {
  "Download plot as a PNG": gettext("Download the chart as a picture"),
  "Reset axes": gettext("Reset the axes"),
  "Double-click on legend to isolate one trace": gettext("Double-click a name to show it alone"),
  "Double-click to zoom back out": gettext("Double-click to zoom back out"),
};
const CONFIG = {
  responsive: true,
  displaylogo: false,
  modeBarButtons: [["toImage", "resetScale2d"]],
  locale,
  locales: { [locale]: { dictionary } },
};

// A token holds a light and a dark value; only an element's computed style tells which applies.
function colour(token) {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = token;
  const resolved = getComputedStyle(probe).color;
  probe.remove();
  return resolved;
}

function withColours(key, value) {
  if (key === "colorscale") return value.map(([position, token]) => [position, colour(token)]);
  return key.endsWith("color") ? colour(value) : value;
}

function themed(layout) {
  const grid = colour("var(--border)");
  const text = colour("var(--text)");
  const surface = colour("var(--surface)");
  const axis = { gridcolor: grid, zerolinecolor: grid, automargin: true, ticklabelstandoff: 4, title: { standoff: 8 } };
  const font = { family: getComputedStyle(document.body).fontFamily, size: 12, color: text };
  return {
    paper_bgcolor: surface,
    plot_bgcolor: surface,
    margin: { l: 8, r: 8, t: 8, b: 8 },
    font,
    separators: (0.5).toLocaleString(locale).includes(",") ? ",\u00a0" : ".,",
    hovermode: "closest",
    hoverlabel: { bgcolor: surface, bordercolor: grid, font },
    modebar: { bgcolor: surface, color: colour("var(--text-muted)"), activecolor: text, orientation: "v" },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
    template: { layout: { xaxis: axis, yaxis: axis } },
    ...layout,
  };
}

async function draw(chart) {
  const isNew = !sources.has(chart);
  if (isNew) sources.set(chart, chart.querySelector("script").textContent);
  const { data, layout } = JSON.parse(sources.get(chart), withColours);
  await Plotly.react(chart, data, themed(layout), CONFIG);
  if (isNew) chart.on("plotly_click", ({ points }) => points[0].customdata && location.assign(points[0].customdata));
}

// One chart a task, so that the first is painted before the last is drawn.
async function drawAll() {
  for (const chart of document.querySelectorAll(".chart")) {
    if (chart.isConnected) await draw(chart);
    await new Promise((resume) => setTimeout(resume));
  }
}

drawAll();
document.addEventListener("htmx:afterSettle", drawAll);
document.addEventListener("htmx:beforeCleanupElement", ({ target }) => sources.has(target) && Plotly.purge(target));
document.addEventListener("themechange", drawAll);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
