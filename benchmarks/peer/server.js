// boardgame.io on PostgreSQL, serving a card game whose state is the size of a classic match's.
// Usage: node server.js PORT DATABASE_OPTIONS_AS_JSON
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { Server } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");
const { PostgresStore } = require("bgio-postgres");

const DECK = [..."SHDC"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

const game = {
  name: "cards",
  disableUndo: true, // Or it would store the state several times over.
  setup({ random }) {
    const stock = random.Shuffle([...DECK, "JK", "JK"]);
    const hands = [stock.splice(0, 13), stock.splice(0, 13)];
    return { hands, discards: stock.splice(0, 1), stock, drawn: null, scores: [0, 0] };
  },
  playerView: ({ G, playerID }) => ({ ...G, hands: G.hands[playerID], stock: G.stock.length }),
  moves: {
    draw({ G, playerID }) {
      if (G.drawn) return INVALID_MOVE;
      G.drawn = G.stock.shift();
      G.hands[playerID].push(G.drawn);
    },
    discard({ G, playerID, events, random }, card) {
      const at = G.hands[playerID].indexOf(card);
      if (!G.drawn || at < 0) return INVALID_MOVE;
      G.discards.push(...G.hands[playerID].splice(at, 1));
      G.drawn = null;
      if (!G.stock.length) G.stock = random.Shuffle(G.discards.splice(0, G.discards.length - 1));
      events.endTurn();
    },
  },
};

const [port, database] = process.argv.slice(2);
const db = new PostgresStore({ ...JSON.parse(database), logging: false });
await Server({ games: [game], db, origins: true }).run({
  port: { port: Number(port), host: "127.0.0.1" },
});
console.log("ready");
