open Lean in
#eval show MetaM Unit from do
  let env ← getEnv
  let mut names := #[]
  for module in env.header.moduleNames, data in env.header.moduleData do
    if module.getRoot == `Aeneas then
      names := names ++ data.constNames.filter fun name => (`Aeneas.Std).isPrefixOf name && !name.isInternalDetail
  -- A message has a limit on its length. The count shows that none was lost.
  for part in [0:names.size:150] do
    let short := (names.extract part (part + 150)).map (·.replacePrefix `Aeneas.Std .anonymous |>.toString false)
    logInfo (" ".intercalate short.toList)
  logInfo (toString names.size)
