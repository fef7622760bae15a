const momentsShown = 6;
const states = { provisional: "unfinished", unneeded: "not needed", abstained: "abstains" };

const marked = (move) => (move.san ?? "–") + (move.solved === undefined ? "" : move.solved ? " ✓" : " ✗");
const scoreAndDepth = (value) => (value.score ? `${value.score}/${value.depth ?? 0}` : "");
const isSplit = (position) => new Set(position.members?.map((member) => member.move).filter(Boolean)).size > 1;

function drawVote(position) {
  const { name, decision, played, best, avoid } = position;
  byId("decision").textContent = decision ? `${name} Quorum plays ${marked(decision)}` : `${name} No vote`;
  byId("reason").textContent = [
    decision && `By ${decision.policy}: ${decision.reason}.`,
    played && `The game went ${played.san}.`,
    best && `Best: ${best.join(", ")}.`,
    avoid && `Avoid: ${avoid.join(", ")}.`,
  ].filter(Boolean).join(" ");
  byId("comment").textContent = position.comment ?? "";
  byId("fen").textContent = position.fen ?? "";
  byId("members").replaceChildren(...(position.members ?? []).map((member) => memberCard(member, decision)));
}

function memberCard(member, decision) {
  const notes = [
    member.line,
    member.verdicts && "Verdicts: " + member.verdicts.map((verdict) => `${verdict.san} ${scoreAndDepth(verdict)}`).join(", "),
    [states[member.state], member.fault].filter(Boolean).join(": "),
  ];
  return html("div", { class: member.move === decision.move ? "member followed" : "member", style: tint(member.name) },
    html("span", {}, member.name, html("span", { class: "quiet" }, member.name === decision.master ? " master" : "")),
    html("span", { class: "move" }, marked(member)),
    html("span", {}, scoreAndDepth(member)),
    html("span", { title: "Expected result for White" }, member.expected === undefined ? "" : Math.round(100 * member.expected) + "%"),
    ...notes.filter(Boolean).map((note) => html("span", { class: "wide" }, note)));
}

// findMoments returns the indices of the positions of most disagreement, the greatest first.
function findMoments(positions) {
  return [...positions.keys()]
    .filter((index) => positions[index].disagreement > 0)
    .sort((a, b) => positions[b].disagreement - positions[a].disagreement)
    .slice(0, momentsShown);
}

function drawLists(positions, moments) {
  byId("moves").replaceChildren(...positions.map((position, index) =>
    html("button", { "data-index": index, class: isSplit(position) ? "split" : "" },
      `${position.name} ${(position.played ?? position.decision)?.san ?? ""}`)));
  byId("moments").replaceChildren(...moments.map((index) =>
    html("button", { "data-index": index }, html("b", {}, positions[index].name), " ",
      positions[index].members.map((member) => `${member.name} ${member.san ?? "–"} ${member.score ?? ""}`).join(" · "))));
  if (moments.length === 0) byId("moments").append("Nowhere.");
}

function markCurrent(index) {
  for (const button of document.querySelectorAll("[aria-current]")) button.removeAttribute("aria-current");
  for (const button of document.querySelectorAll(`[data-index="${index}"]`)) button.setAttribute("aria-current", "step");
  const list = byId("moves");
  list.scrollTop = list.children[index].offsetTop - list.clientHeight / 2;
}
