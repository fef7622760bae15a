const squareSize = 100;
const files = "abcdefgh";
const arrowLane = 20;

// corner returns the top left of a square, such as "e4".
function corner(square, flipped) {
  const file = files.indexOf(square[0]), rank = square[1] - 1;
  return flipped ? { x: (7 - file) * squareSize, y: rank * squareSize } : { x: file * squareSize, y: (7 - rank) * squareSize };
}

function drawBoard(position, lastMove, flipped) {
  const board = byId("board");
  board.toggleAttribute("hidden", !position.fen);
  if (!position.fen) return;

  const squares = [], pieces = [], size = { width: squareSize, height: squareSize };
  position.fen.split(" ")[0].split("/").forEach((row, top) => {
    [...row.replace(/\d/g, (count) => ".".repeat(count))].forEach((letter, file) => {
      const square = files[file] + (8 - top), at = corner(square, flipped);
      squares.push(svg("rect", { ...at, ...size, class: (file + top) % 2 ? "dark" : "light" }));
      if (lastMove?.includes(square)) squares.push(svg("rect", { ...at, ...size, class: "played" }));
      if (at.x === 0) squares.push(svg("text", { x: 4, y: at.y + 19 }, square[1]));
      if (at.y === 7 * squareSize) squares.push(svg("text", { x: at.x + 86, y: at.y + 95 }, square[0]));
      if (letter === ".") return;
      const kind = letter.toLowerCase();
      pieces.push(svg("use", { ...at, href: "#piece-" + kind, class: letter === kind ? "black" : "white", "data-square": square }));
    });
  });

  const proposers = (position.members ?? []).filter((member) => member.san);
  const arrows = proposers.map((member) => {
    const neighbours = proposers.filter((other) => other.move.slice(0, 2) === member.move.slice(0, 2));
    const lane = Math.min(arrowLane, (0.8 * squareSize) / neighbours.length);
    return arrow(member, lane * (neighbours.indexOf(member) - (neighbours.length - 1) / 2), flipped);
  });
  board.setAttribute("aria-label", "Board: " + position.fen);
  board.replaceChildren(...squares, ...pieces, ...arrows);
}

// arrow draws a member's move, shifted sideways so that moves of the same piece do not hide each other.
function arrow(member, shift, flipped) {
  const from = corner(member.move.slice(0, 2), flipped), to = corner(member.move.slice(2, 4), flipped);
  const length = Math.hypot(to.x - from.x, to.y - from.y), neck = length - 30;
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg("path", {
    class: "arrow",
    style: tint(member.name),
    d: `M22 -6H${neck}V-16L${length} 0L${neck} 16V6H22z`,
    transform: `translate(${from.x + squareSize / 2} ${from.y + squareSize / 2}) rotate(${angle}) translate(0 ${shift})`,
  }, svg("title", {}, `${member.name}: ${member.san}`));
}
