import common from "./en/common.js";
import replay from "./en/replay.js";
import screens from "./en/screens.js";
import table from "./en/table.js";
import tournaments from "./en/tournaments.js";

export default { ...common, ...replay, ...screens, ...table, ...tournaments };
