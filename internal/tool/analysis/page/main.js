const games = [...document.querySelectorAll("script.game")];
const shown = { game: -1, index: 0, positions: [], moments: [], flipped: false };

const clamp = (index, list) => Math.max(0, Math.min(index, list.length - 1));

function showGame(number, index = 0) {
  number = clamp(number, games);
  if (number !== shown.game) {
    shown.game = byId("games").selectedIndex = number;
    shown.positions = JSON.parse(games[number].textContent);
    shown.moments = findMoments(shown.positions);
    document.title = games[number].dataset.title + " – Quorum";
    drawChart(shown.positions);
    drawLists(shown.positions, shown.moments);
  }
  show(index);
}

function show(index) {
  shown.index = clamp(index, shown.positions);
  const position = shown.positions[shown.index];
  drawBoard(position, shown.positions[shown.index - 1]?.played?.move, shown.flipped);
  drawVote(position);
  drawCursor(shown.index, shown.positions.length);
  markCurrent(shown.index);
  history.replaceState(null, "", `#${shown.game + 1}.${shown.index}`);
}

// followAddress opens the game and position that the address names, as in "#3.24".
function followAddress() {
  const [, game = 1, index = 0] = location.hash.match(/^#(\d+)\.(\d+)$/) ?? [];
  showGame(game - 1, Number(index));
}

const actions = {
  first: () => show(0),
  previous: () => show(shown.index - 1),
  next: () => show(shown.index + 1),
  last: () => show(Infinity),
  flip: () => {
    shown.flipped = !shown.flipped;
    show(shown.index);
  },
};

const keys = {
  home: actions.first,
  arrowleft: actions.previous,
  arrowright: actions.next,
  end: actions.last,
  f: actions.flip,
  n: () => showGame(shown.game + 1),
  p: () => showGame(shown.game - 1),
  d: () => show(shown.moments[(shown.moments.indexOf(shown.index) + 1) % shown.moments.length] ?? shown.index),
};

function start() {
  byId("games").append(...games.map((game, i) => html("option", {}, `${i + 1}. ${game.dataset.title}`)));
  byId("games").onchange = (event) => showGame(event.target.selectedIndex);
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  byId("chart").onclick = (event) => {
    const box = byId("chart").getBoundingClientRect();
    show(Math.floor(((event.clientX - box.left) / box.width) * shown.positions.length));
  };
  document.onclick = (event) => {
    const button = event.target.closest("[data-index]");
    if (button) show(Number(button.dataset.index));
  };
  document.onkeydown = (event) => {
    const action = keys[event.key.toLowerCase()];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  };
  window.onhashchange = followAddress;
  followAddress();
}

if (games.length > 0) start();
else byId("decision").textContent = "No games";
