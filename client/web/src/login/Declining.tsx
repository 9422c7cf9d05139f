import { offers } from "../api/server";
import type { GetInvitationResponse } from "../gen/arboretum/v1/invitation_service_pb";
import { Feature } from "../gen/arboretum/v1/server_service_pb";
import { Sheet } from "../shell/Sheet";
import { declining as words } from "../words/loggingIn";
import { invitation } from "../words/login";

/** A link can only take a seat. Others may hold the same one, so declining closes nothing. */
export function Declining({ offer, close }: { offer: GetInvitationResponse; close: () => void }) {
  const host = offer.setup?.creator?.name ?? "";
  return (
    <Sheet title={words.title} onClose={close}>
      <p>{words.means(host)}</p>
      {offer.byMail && offers(Feature.MAIL_REPLIES) && <p>{words.byReply}</p>}
      <div class="buttons even">
        <button class="button" onClick={close}>
          {words.back}
        </button>
        <a class="button danger" href="/">
          {invitation.decline}
        </a>
      </div>
    </Sheet>
  );
}
