# Writes the R and SAS files of this folder from made-up rows: Rscript written.R
library(haven)
homes <- data.frame(
  size = c(3L, NA, 5L), owns = c(TRUE, FALSE, NA), town = c("Ségou", iconv("Año", "UTF-8", "latin1"), NA),
  wealth = factor(c("rich", "poor", "poor"), c("poor", "rich")), seen = as.Date(c("2021-03-01", NA, "1969-12-31"))
)
homes$smokes <- labelled_spss(c(1, 9, 0), c(no = 0, yes = 1, refused = 9), na_values = 9, label = "Smokes tobacco")
homes$visits <- list(1, 1:2, NULL)
saveRDS(homes, "homes.rds")
notes <- "no table"
towns <- data.frame(n = 1:2)
save(notes, towns, homes, file = "homes.RData", compress = "xz", version = 2)
write_xpt(homes[c("size", "town", "seen")], "homes.xpt")
write_sas(homes[c("size", "town", "seen")], "homes.sas7bdat")
