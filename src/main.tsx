import "./ui/theme/base.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./ui/app/app.tsx";
import { startLessons } from "./ui/lessons/start.ts";
import { startOfflineCache } from "./ui/offline/start.ts";
import { startReviewing } from "./ui/review/follow.ts";
import { startSession } from "./ui/session/start.ts";
import { startTheme } from "./ui/theme/store.ts";
import { startWorkspace } from "./ui/workspace/start.ts";

startTheme();
startSession();
startLessons();
startReviewing();
void startWorkspace();
startOfflineCache();

const container = document.getElementById("app");
if (container) {
  createRoot(container).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
