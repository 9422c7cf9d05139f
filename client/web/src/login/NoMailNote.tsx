import { offers } from "../api/server";
import { Feature } from "../gen/arboretum/v1/server_service_pb";
import { useLoading } from "../shell/loading";
import { invitation as words } from "../words/login";
import { account, getRecovery } from "./session";

/** Whether this server sends email, and none would reach the visitor. */
export function useGetsNoMail(): boolean {
  const { data } = useLoading(
    async (stop) => offers(Feature.MAIL) && !!account.value && !(await getRecovery(stop))?.byMail,
    [account.value?.id],
  );
  return offers(Feature.MAIL) && (!account.value || !!data);
}

/** For wherever a seat is taken. */
export function NoMailNote() {
  return useGetsNoMail() ? <p class="small">{words.noMail}</p> : null;
}
