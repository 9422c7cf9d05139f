export { FigureGames } from "./FigureGames";
export { History } from "./History";
export { Insights } from "./Insights";
export { Mistakes } from "./Mistakes";
