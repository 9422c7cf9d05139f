import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

import { general } from "../words/general";
import { Icon } from "./Icon";
import { sheets, Toasts } from "./Toasts";

/** A dialog: from the bottom edge on a phone, and in the middle on a desktop. */
export function Sheet(props: { title: string; onClose: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const [shown, opener] = [dialog.current, document.activeElement];
    shown?.showModal();
    sheets.value++;
    return () => {
      sheets.value--;
      shown?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      class="sheet"
      ref={dialog}
      aria-labelledby={id}
      onCancel={(event) => {
        event.preventDefault();
        props.onClose();
      }}
      // The second half of a double tap that opened it would land beside it.
      onClick={(event) => event.target === dialog.current && event.detail < 2 && props.onClose()}
    >
      <div class="sheet-head">
        <h2 id={id}>{props.title}</h2>
        <button class="icon-button" aria-label={general.close} onClick={props.onClose}>
          <Icon name="close" />
        </button>
      </div>
      <div class="sheet-body" tabIndex={0}>
        {props.children}
      </div>
      <Toasts inSheet />
    </dialog>
  );
}
