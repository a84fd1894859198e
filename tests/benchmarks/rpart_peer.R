# rpart doing dtree's job: rpart_peer.R TRAIN.arff TEST.arff [DEPTH]
arguments <- commandArgs(TRUE)

read <- function(path) {
  start <- grep("^@data", readLines(path, n = 2000), ignore.case = TRUE)[1]
  table <- data.table::fread(path, skip = start, header = FALSE, sep = ",", quote = "'",
                             na.strings = "?", stringsAsFactors = TRUE, data.table = FALSE)
  names(table)[ncol(table)] <- "y"
  table
}

train <- read(arguments[1])
test <- read(arguments[2])
for (name in names(Filter(is.factor, train))) test[[name]] <- factor(test[[name]], levels(train[[name]]))
tree <- rpart::rpart(
  y ~ ., train, method = "class", parms = list(split = "information"), cp = 0, minsplit = 2, xval = 0,
  maxcompete = 0, maxsurrogate = 0, maxdepth = if (length(arguments) > 2) as.integer(arguments[3]) else 30
)
cat(mean(as.character(predict(tree, test, type = "class")) == test$y), "\n")
