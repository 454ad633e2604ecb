// Asks of each typed cutoff whether it was specified beforehand. The answer names the cutoff that was on the screen.
import { createElement, useEffect, useRef } from "./internals.js";
import { edit } from "./view.js";

const Question = ({ score, cutoff, question, answer, options }) => {
  const element = useRef();
  useEffect(() => {
    element.current.value = answer;
  }, [answer]);
  const onChange = ({ target }) => edit(["beforehand", [score, cutoff, target.value]]);
  const choices = options.map(({ value, label }) => createElement("option", { key: value, value }, label));
  return createElement("label", null, question, createElement("select", { ref: element, onChange }, choices));
};

export const CutoffQuestions = ({ id, rows, options }) =>
  createElement(
    "div",
    { id, className: "of-view" },
    rows.map((row) => createElement(Question, { key: JSON.stringify([row.score, row.cutoff]), options, ...row })),
  );
