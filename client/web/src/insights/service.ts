import { createClient } from "@connectrpc/connect";

import { ask, transport } from "../api/client";
import { type InsightList, InsightService } from "../gen/arboretum/v1/insight_service_pb";
import { usePages } from "../shell/paging";

export const service = createClient(InsightService, transport);

export function useInsightGames(list: InsightList, keys: unknown[] = []) {
  return usePages(
    (pageToken, stop) => ask(service.listInsightGames, { list, pageToken }, { stop }),
    [list, ...keys],
  );
}
