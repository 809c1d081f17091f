import { X } from "lucide-react";
import type { ReactNode } from "react";
import { InspectorNotice } from "../import/inspector-notice.tsx";
import { IconButton } from "../primitives/button.tsx";
import { Notice } from "../primitives/notice.tsx";
import { FolderNotice } from "./folder-notice.tsx";
import { dismiss, useNotices } from "./notice-store.ts";
import "./notices.css";

export function WorkspaceNotices(): ReactNode {
  const { notices } = useNotices();
  return (
    <div className="workspace-notices">
      {notices.map(({ topic, tone, text }) => (
        <Notice
          key={topic}
          tone={tone}
          role="alert"
          actions={<IconButton icon={X} size="small" label="Dismiss" onClick={() => dismiss(topic)} />}
        >
          {text}
        </Notice>
      ))}
      <FolderNotice />
      <InspectorNotice />
    </div>
  );
}
