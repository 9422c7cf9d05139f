export { Puzzles } from "./Puzzles";
export { PuzzleAt } from "./PuzzleScreen";
