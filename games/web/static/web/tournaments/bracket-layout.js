// Where each table of a bracket goes. Lengths are in rem.

export const WIDTH = 12;
export const COLUMN = 15;
const HEADING = 2;
const SEAT = 1.8;
const GAP = 0.7;

/** @typedef {{table: any, feeders: Box[], x: number, y: number, height: number}} Box */

/**
 * @param {any[][]} rounds each one's tables
 * @returns {Box[][]} each round's boxes, from the top
 */
export function arrange(rounds) {
  const columns = untangled(linked(rounds));
  for (const column of columns) {
    let free = HEADING;
    for (const box of column) {
      const middles = box.feeders.map(({ y, height }) => y + height / 2);
      const level = middles.reduce((sum, middle) => sum + middle / middles.length, 0);
      box.y = Math.max(level - box.height / 2, free);
      free = box.y + box.height + GAP;
    }
  }
  return columns;
}

/**
 * Boxes that know where their players last sat, which may be before a deciding round.
 * @param {any[][]} rounds
 */
function linked(rounds) {
  /** @type {Map<string, Box>} */
  const lastBox = new Map();
  return rounds.map((tables, index) =>
    tables.map((table) => {
      const feeders = new Set(table.seats.flatMap(({ entry }) => lastBox.get(entry) ?? []));
      const height = table.seats.length * SEAT;
      const box = { table, feeders: [...feeders], x: index * COLUMN, y: 0, height };
      for (const { entry } of table.seats) lastBox.set(entry, box);
      return box;
    }),
  );
}

/**
 * Puts tables that feed the same one side by side, so that few lines cross.
 * @param {Box[][]} columns
 */
function untangled(columns) {
  const order = new Map();
  const visit = (/** @type {Box} */ box) => {
    if (order.has(box)) return;
    order.set(box, order.size);
    box.feeders.forEach(visit);
  };
  columns.toReversed().flat().forEach(visit);
  return columns.map((column) => column.toSorted((a, b) => order.get(a) - order.get(b)));
}
