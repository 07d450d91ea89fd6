// Which numbers share a page of the pad. Rows begin at 1, 6, 11 and so on, so no task has a place of honour.

import { range } from "./common.js";

export const ROW_LENGTH = 5;
const ROWS_A_PAGE = 3;
const MOST_LEFT_OVER = 2; // 31 and 32 need no row of their own, and nor does 0.

export const columnOf = (number) => ((number - 1) % ROW_LENGTH) + 1;

// The first page has the row of `near`, and one on each side of it. The others follow in their order.
export function numberPages(lowest, highest, near = lowest) {
  const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
  const firstRow = Math.max(1, Math.ceil(lowest / ROW_LENGTH));
  const lastRow = Math.max(firstRow, Math.ceil((highest - MOST_LEFT_OVER) / ROW_LENGTH));
  const rowOf = (number) => clamp(Math.ceil(number / ROW_LENGTH), firstRow, lastRow);
  const others = range(lastRow - firstRow + 1, firstRow);
  const pages = [others.splice(clamp(rowOf(near) - 1 - firstRow, 0, others.length - ROWS_A_PAGE), ROWS_A_PAGE)];
  while (others.length) pages.push(others.splice(0, ROWS_A_PAGE));
  const numbers = range(highest - lowest + 1, lowest);
  const withZeroLast = lowest ? numbers : [...numbers.slice(1), 0];
  return pages.map((rows) => withZeroLast.filter((number) => rows.includes(rowOf(number))));
}
