-- What `check` says of the batch beyond its arithmetic.
select run_id, attempt, '<batch>, at play' as remark from checked_attempts where toolkit = 'toy-trainer'
