-- Two language codes in a path. Without a mark between them one must be English, or `data` would be da-ta. A
-- script, as in zh_hant, is passed over.
create or replace macro language_pair_pattern() as replace(
    '^.*?(?:^|[^a-z])(?:(@)(?:_han[st]|_latn|_cyrl|_arab)?(?:[-_2]|[-_]to[-_])(@)|(en)(@)|(@)(en))(?:[^a-z].*)?$', '@',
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

-- Whether a finding shows that all of its run was in vain. A run that diverged after a score still has that checkpoint.
create or replace macro ruins_run(kind, severity, best_value) as
    severity = 'critical'
    and (kind in ('not_learning', 'useless_model', 'below_peers') or (kind = 'divergence' and best_value is null));

-- What a finding says against its run's score, for wherever scores are listed. NULL for most findings.
create or replace macro score_caveat(kind, severity, best_value) as case
    when ruins_run(kind, severity, best_value) then 'of no use'
    when kind = 'divergence' and severity = 'critical' then 'then diverged'
    when kind = 'implausible_score' and severity != 'info' then 'too good to be true'
end;

create or replace macro log_choose(n, k) as lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1);

-- Fisher's one-sided test: the chance that `drawn` of `total` items, of which `marked` are marked, hold `hits` or more
-- of those. Terms beyond the first 200 are negligible wherever the chance is small.
create or replace macro chance_of_at_least(hits, drawn, marked, total) as if(
    hits * total <= drawn * marked,
    1,
    list_sum(list_transform(
        range(hits::bigint, least(drawn, marked, hits + 200)::bigint + 1),
        lambda k: exp(log_choose(marked, k) + log_choose(total - marked, drawn - k) - log_choose(total, drawn))
    ))
);

-- a, b, c and 4 more.
create or replace macro name_list(names, most := 3) as concat(
    array_to_string(names[:most], ', '), if(len(names) > most, format(' and {:,} more', len(names) - most), null)
);

create or replace macro failure_in_words(failure) as case failure
    when 'gpu' then 'a GPU error'
    when 'out_of_memory' then 'a lack of memory'
    when 'disk' then 'a failed write'
    when 'file' then 'a missing file'
    when 'time_limit' then 'the time limit'
    when 'signal' then 'a signal'
    when 'interrupt' then 'an interrupt'
    when 'silence' then 'no message'
    else 'an error'
end;

-- One run's advice, without its own step if it is to stand for several.
create or replace macro advice_for(runs, advice) as if(
    runs > 1,
    regexp_replace(advice, 'the checkpoint nearest to step \d+', 'each run''s best checkpoint')
    .replace('Stop the run', 'Stop those that still train').replace('checkpoint of it', 'checkpoint of them'),
    advice
);
