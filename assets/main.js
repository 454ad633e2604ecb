// The entry: it gives Dash the page's components and callbacks. The bare imports only add event listeners.
import "./clipboard.js";
import "./delete.js";
import "./embed.js";
import "./export.js";
import "./extras.js";
import "./forms.js";
import "./lesson.js";
import "./share.js";
import "./slider.js";
import "./upload.js";
import { CutoffQuestions } from "./beforehand.js";
import { searchColumns, setColumnLists } from "./columns.js";
import { CountsGrid } from "./counts.js";
import { addOverlays } from "./cursors.js";
import {
  labelDropdowns,
  onRender,
  registerCallbacks,
  registerComponents,
  stateValue,
  triggeredInputs,
} from "./internals.js";
import { NameBoxes } from "./names.js";
import { Choice, Input, Select } from "./native.js";
import { recordProp } from "./props.js";
import { ScoreRows } from "./scores.js";
import { Sheet } from "./sheet.js";
import { showStop } from "./stops.js";
import { FullTable } from "./tables.js";
import { edit, openView } from "./view.js";

const start = (columnLists) => {
  setColumnLists(columnLists);
  openView();
};

// A dropdown also reports the values that an answer gave it. Those are not edits.
const picked = () => {
  for (const { id, value } of triggeredInputs()) {
    if (recordProp(id, "value", value)) edit([id, value ?? null]);
  }
};

const searched = () => {
  for (const { id, value } of triggeredInputs()) searchColumns(id, value, stateValue(id));
};

registerComponents({
  Input,
  Select,
  Choice,
  Table: FullTable,
  ScoreRows,
  Sheet,
  CountsGrid,
  NameBoxes,
  CutoffQuestions,
});
registerCallbacks({ start, picked, searched });
onRender(() => {
  labelDropdowns();
  addOverlays(showStop);
});
