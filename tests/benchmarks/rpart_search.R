# rpart doing the job of `dtree train`, by its own ten folds: rpart_search.R TABLE.csv CLASS COLUMN...
arguments <- commandArgs(TRUE)
table <- data.table::fread(arguments[1], na.strings = c("", " ", "NA", "N/A"),
                           stringsAsFactors = TRUE, data.table = FALSE)
y <- factor(table[[arguments[2]]])
features <- table[!is.na(y), arguments[-(1:2)]]
y <- y[!is.na(y)]

# With several classes, rpart tries every subset of an attribute's values, and would never end.
if (nlevels(y) > 2) features <- features[, sapply(features, nlevels) <= 12]

set.seed(1)
tree <- rpart::rpart(y ~ ., data.frame(features, y), method = "class", cp = 0.001, xval = 10)
errors <- tree$cptable
tree <- rpart::prune(tree, errors[which.min(errors[, "xerror"]), "CP"])
cat(min(errors[, "xerror"]), "\n")
