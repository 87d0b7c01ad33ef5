# Its own words, for the shared config rules and for `explain`. toolkits/wording.yaml describes each entry.
printed_rates: "`Source tokens/s` counts the source side only"
