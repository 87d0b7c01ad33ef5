-- One row per attempt that was cut off before it trained and breaks a config rule. `broken` is the first fatal problem.
-- key: run_id, attempt
-- needs: cut_attempts semi join config_problems using (run_id, attempt) where not trained
-- columns: run_id run_key, attempt integer, problems struct(rule varchar, key varchar, fatal boolean, summary varchar,
-- columns: advice varchar)[], broken struct(rule varchar, key varchar, fatal boolean, summary varchar, advice varchar)
select
    run_id,
    attempt,
    list(
        {'rule': rule, 'key': key, 'fatal': fatal, 'summary': summary, 'advice': advice}
        order by fatal desc, line, rule, key
    ) as problems,
    list_filter(problems, lambda problem: problem.fatal)[1] as broken
from config_problems
semi join (from cut_attempts where not trained) using (run_id, attempt)
inner join (select run_id, attempt, batch_unit from settings) using (run_id, attempt)
-- A batch of too few tokens ends no attempt.
where (rule, batch_unit) is distinct from ('implausible_batch_size', 'tokens')
group by run_id, attempt
