-- Two language codes in a path. Without a mark between them one must be English, or `data` would be da-ta.
create or replace macro language_pair_pattern() as replace(
    '^.*?(?:^|[^a-z])(?:(@)(?:[-_2]|[-_]to[-_])(@)|(en)(@)|(@)(en))(?:[^a-z].*)?$', '@',
    'af|am|ar|as|az|be|bg|bn|bs|ca|cs|cy|cz|da|de|el|en|eo|es|et|eu|fa|fi|fr|ga|gl|gu|ha|he|hi|hr|hu|hy|id|is|it|'
    || 'ja|ka|kk|km|kn|ko|lt|lv|mk|ml|mn|mr|ms|mt|my|nb|ne|nl|nn|no|pa|pl|ps|pt|ro|ru|si|sk|sl|so|sq|sr|sv|sw|ta|'
    || 'te|th|tl|tr|uk|ur|uz|vi|xh|yo|zh|zu'
);

-- The first language pair in a path, such as en-de from /runs/en_de/ or model_en2de. NULL if it has none.
create or replace macro language_pair(path) as
    if(regexp_matches(lower(path), language_pair_pattern()), regexp_replace(
        lower(path), language_pair_pattern(), '\1\3\5-\2\4\6'
    ), null);

-- A path without `./`, doubled slashes, and up to three `folder/../`.
create or replace macro plain_path(path) as list_reduce(
    [1, 2, 3],
    lambda text, round: regexp_replace(text, '/[^/.][^/]*/\.\./', '/'),
    regexp_replace(regexp_replace(path, '^(\./)+', ''), '/(\.?/)+', '/', 'g')
);

-- A score, signed so that a lower one is better.
create or replace macro badness(score, higher_is_better) as if(higher_is_better, -score, score);

-- An attempt whose devices the log does not tell counts as one GPU.
create or replace macro gpu_time(hours, gpus) as hours * coalesce(gpus, 1);
