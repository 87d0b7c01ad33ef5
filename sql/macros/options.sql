-- An option's value is a bare scalar or a JSON list.
create or replace macro option_items(value) as
    if(starts_with(value, '['), try_cast(value as varchar[]), string_split(value, ' '));

-- A count above zero. Trainers write 0 or -1 for "off", and Marian's counts of labels or epochs (5t, 5e) are no
-- numbers.
create or replace macro option_count(value) as nullif(greatest(try_cast(value as bigint), 0), 0);

create or replace macro option_number(value) as try_cast(value as double);

-- The step in a checkpoint's name: model_step_5000.pt, or Eole's step_5000.
create or replace macro checkpoint_step(path) as try_cast(regexp_extract(path, 'step_(\d+)(\.pt|/)?$', 1) as bigint);

-- 1 device, 4,096 tokens.
create or replace macro counted(number, noun) as format('{:,} {}{}', number, noun, if(number = 1, '', 's'));

-- `patterns` are regular expressions with white space between them.
create or replace macro matches_any(text, patterns) as regexp_matches(text, regexp_replace(patterns, '\s+', '|', 'g'));
