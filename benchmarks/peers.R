# Rscript peers.R NAME DATA.bin COLUMNS prints the least time and the answer.
given <- commandArgs(TRUE)
d <- matrix(readBin(given[2], "double", file.size(given[2]) / 8), ncol = as.integer(given[3]))
curve <- function(column) pROC::roc(d[, 1], d[, column], levels = c(0, 1), direction = "<", quiet = TRUE)

work <- switch(given[1],
  "pROC ci.auc" = function() pROC::ci.auc(curve(2), method = "bootstrap", boot.n = 2000, progress = "none")[1],
  "pROC roc.test" = function() pROC::roc.test(curve(2), curve(3), method = "delong", paired = TRUE)$p.value,
  "riskRegression" = function() {
    library(survival)
    Hist <- prodlim::Hist
    # The conservative variance takes the censoring curve as known, as ours does, and is its fastest.
    found <- riskRegression::Score(
      list(d[, 2]), Hist(time, y) ~ 1, data.frame(y = d[, 1], time = d[, 3]), times = c(0.3, 0.6, 1.2),
      metrics = "auc", null.model = FALSE, conservative = TRUE
    )$AUC$score
    mean(c(found$lower, found$upper))
  },
  "cutpointr" = function() {
    found <- suppressMessages(cutpointr::cutpointr(
      x = d[, 2], class = d[, 1], pos_class = 1, direction = ">=", metric = cutpointr::youden,
      boot_runs = 1000, boot_stratify = TRUE
    ))
    mean(found$boot[[1]]$sensitivity_oob)
  }
)

times <- c()
while (length(times) < 2) times <- c(times, system.time(answer <- work())[["elapsed"]])
cat(min(times), answer, "\n")
