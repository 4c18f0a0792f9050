// An object's metric charts.
(() => {
  const HEIGHT = 150;
  const DATES = { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" };
  // For each step between ticks, in seconds, the form of their labels.
  const TICKS = [
    [28 * 86400, "{MMM} {YYYY}", null, null, null, null, null, null, 1],
    [86400, "{D} {MMM}", "\n{YYYY}", null, null, null, null, null, 1],
    [60, "{HH}:{mm}", "\n{D} {MMM}", null, "\n{D} {MMM}", null, null, null, 1],
    [0, "{HH}:{mm}:{ss}", "\n{D} {MMM}", null, "\n{D} {MMM}", null, null, null, 1],
  ];
  const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 5 });
  const charts = new Map();
  const colour = (name) => () => {
    const probe = document.body.appendChild(document.createElement("span"));
    probe.style.color = `var(--tblr-${name})`;
    const computed = getComputedStyle(probe).color;
    probe.remove();
    return computed;
  };
  const resizing = new ResizeObserver((entries) => {
    for (const { target } of entries) charts.get(target).setSize({ width: target.clientWidth, height: HEIGHT });
  });

  // The caption shows the reading under the pointer, and otherwise the newest.
  function captioning(figure, times, values) {
    const [value, note] = ["value", "note"].map((name) => figure.querySelector(`[data-${name}]`));
    const resting = [value.textContent, note.textContent];
    return ({ cursor: { idx } }) => {
      [value.textContent, note.textContent] =
        idx == null
          ? resting
          : [values[idx]?.toLocaleString("en") ?? "–", `${new Date(times[idx] * 1000).toLocaleString("en-GB", DATES)} UTC`];
    };
  }

  function draw(box) {
    const times = JSON.parse(box.closest("[data-times]").dataset.times);
    const values = JSON.parse(box.dataset.values);
    const lines = { stroke: colour("border-color"), width: 1 };
    const axis = { stroke: colour("secondary"), grid: lines, ticks: { show: false } };
    const whole = values.every((each) => each === null || Number.isInteger(each));
    const label = (tick) => (whole && !Number.isInteger(tick) ? "" : short.format(tick));
    const options = {
      width: box.clientWidth,
      height: HEIGHT,
      tzDate: (seconds) => uPlot.tzDate(new Date(seconds * 1000), "Etc/UTC"),
      legend: { show: false },
      cursor: { y: false, sync: { key: "metrics" } },
      axes: [
        { ...axis, size: 44, gap: 8, space: 70, values: TICKS },
        { ...axis, size: 60, values: (_, ticks) => ticks.map(label) },
      ],
      series: [{}, { stroke: colour("primary"), width: 2, points: { fill: colour("primary") } }],
      hooks: { setCursor: [captioning(box.closest("figure"), times, values)] },
    };
    charts.set(box, new uPlot(options, [times, values], box));
    resizing.observe(box);
  }

  function drawNew() {
    for (const box of document.querySelectorAll(".metric-chart [data-values]")) if (!charts.has(box)) draw(box);
  }

  document.addEventListener("htmx:afterSettle", drawNew);
  document.addEventListener("themechange", () => charts.forEach((chart) => chart.redraw(false)));
  drawNew();
})();
