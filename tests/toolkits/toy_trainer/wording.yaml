accumulated: gathered
printed_rates: Its `pace` counts target tokens
