import type { ComponentChildren } from "preact";

import { general } from "../words/general";
import type { Loading } from "./loading";

/** Shows the data once it is there, and until then what is happening. */
export function Loaded<Data>(props: {
  from: Pick<Loading<Data>, "data" | "error" | "reload">;
  children: (data: Data) => ComponentChildren;
}) {
  const { data, error, reload } = props.from;
  if (error) return <Failure message={error} retry={reload} />;
  return data === undefined ? <Waiting /> : <>{props.children(data)}</>;
}

export function Waiting() {
  return (
    <p class="state waiting" role="status">
      {general.loading}
    </p>
  );
}

export function Failure({ message, retry }: { message: string; retry?: () => void }) {
  return (
    <div class="state">
      <p role="alert">{message}</p>
      <div class="buttons">
        {retry && (
          <button class="button" onClick={retry}>
            {general.tryAgain}
          </button>
        )}
        <a class="button" href="/">
          {general.frontPage}
        </a>
      </div>
    </div>
  );
}
