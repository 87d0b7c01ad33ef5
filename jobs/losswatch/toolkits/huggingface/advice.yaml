# Advice in this toolkit's own terms, by topic. A detector has general advice for each topic that is left out.
# <setting> stands for the option that options.yaml gives for that setting.
update_size: An update is <batch_size> x <accumulation> x the number of devices.
out_of_memory: Lower <batch_size> and raise <accumulation> by the same factor, or turn on gradient_checkpointing.
on_cpu: If a GPU was meant, turn <cpu> off and check that torch.cuda.is_available().
data_order: Shuffle the dataset, above all one that is streamed, and turn group_by_length off.
