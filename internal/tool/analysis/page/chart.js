const chartSize = { width: 1000, height: 200, margin: 4 };

const chartX = (index, count) => ((index + 0.5) / count) * chartSize.width;
const chartY = (expected) => chartSize.margin + (1 - expected) * (chartSize.height - 2 * chartSize.margin);

// drawChart draws each member's evaluation over the game. A curve has gaps where the member has no score.
function drawChart(positions) {
  const curves = new Map();
  positions.forEach((position, index) => {
    for (const { name, expected } of position.members ?? []) {
      if (!curves.has(name)) curves.set(name, { path: "", last: NaN });
      if (expected === undefined) continue;
      const curve = curves.get(name), point = `${chartX(index, positions.length).toFixed(1)} ${chartY(expected).toFixed(1)}`;
      curve.path += curve.last === index - 1 ? `L${point}` : `M${point}h0`;
      curve.last = index;
    }
  });
  byId("chart").replaceChildren(
    ...[0.25, 0.5, 0.75].map((level) => svg("path", { class: "rule", d: `M0 ${chartY(level)}H${chartSize.width}`, "stroke-dasharray": level === 0.5 ? "none" : "4 4" })),
    ...[...curves].map(([name, { path }]) => svg("path", { class: "curve", style: tint(name), d: path })),
    svg("path", { id: "cursor", class: "cursor" }));
  byId("legend").replaceChildren(...[...curves.keys()].map((name) => html("span", { style: tint(name) }, name)));
}

function drawCursor(index, count) {
  byId("cursor").setAttribute("d", `M${chartX(index, count)} 0V${chartSize.height}`);
}
