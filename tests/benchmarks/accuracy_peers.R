# Accuracy and mean leaves of rpart and C5.0 on given folds: accuracy_peers.R TABLE.csv
# The table has the columns fold and y, and then the attributes.
table <- read.csv(commandArgs(TRUE)[1], stringsAsFactors = TRUE, na.strings = "")
table <- table[, sapply(table, function(column) length(unique(na.omit(column))) > 1)]
set.seed(1)

with_rpart <- function(train, test) {
  # With several classes, rpart tries every subset of an attribute's values, and would never end.
  if (nlevels(train$y) > 2) train <- train[, sapply(train, nlevels) <= 24 | names(train) == "y"]
  tree <- rpart::rpart(y ~ ., train, method = "class", cp = 0)
  errors <- tree$cptable
  if (nrow(errors) > 1) tree <- rpart::prune(tree, errors[which.min(errors[, "xerror"]), "CP"])
  c(sum(predict(tree, test, type = "class") == test$y), sum(tree$frame$var == "<leaf>"))
}

with_c50 <- function(train, test) {
  tree <- C50::C5.0(train[-1], train$y)
  c(sum(predict(tree, test[-1]) == test$y), tree$size)
}

for (learner in list(with_rpart, with_c50)) {
  results <- sapply(unique(table$fold), function(fold) {
    learner(table[table$fold != fold, -1], table[table$fold == fold, -1])
  })
  cat(sum(results[1, ]) / nrow(table), mean(results[2, ]), "\n")
}
