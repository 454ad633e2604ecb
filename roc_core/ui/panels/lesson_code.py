"""The lesson as Python. Each program runs by itself."""

from roc_core.ui.panels.lesson_steps import NEGATIVES, POSITIVES, SUBJECTS

BY_LOOP = f"""\
positives = {[subject.score for subject in POSITIVES]}
negatives = {[subject.score for subject in NEGATIVES]}

fpr, tpr, area = [0], [0], 0
for cutoff in sorted(set(positives + negatives))[::-1]:
    tp = sum(score >= cutoff for score in positives)
    fp = sum(score >= cutoff for score in negatives)
    tpr.append(tp / len(positives))  # sensitivity
    fpr.append(fp / len(negatives))  # 1 - specificity
    # The new column: its width times its mean height.
    area += (fpr[-1] - fpr[-2]) * (tpr[-1] + tpr[-2]) / 2
print(round(area, 3))
"""

BY_SCIKIT_LEARN = f"""\
from sklearn.metrics import roc_auc_score, roc_curve

scores = {[subject.score for subject in SUBJECTS]}
labels = {[int(subject.is_positive) for subject in SUBJECTS]}

fpr, tpr, cutoffs = roc_curve(
    labels, scores, drop_intermediate=False
)
area = roc_auc_score(labels, scores)
print(round(area, 3))
"""
