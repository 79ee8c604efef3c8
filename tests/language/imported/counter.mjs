// What the scripts about modules import.
export let count = 0;
export function add() { count++; }
export default function () { return "hello"; }
const quoted = "quoted";
export { quoted as "quoted name" };
