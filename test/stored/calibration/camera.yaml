image_width: 640
image_height: 480
camera_name: camera
camera_matrix:
  rows: 3
  cols: 3
  data: [582.372846, 0.000000, 314.581960, 0.000000, 584.369206, 232.844465, 0.000000, 0.000000, 1.000000]
distortion_model: plumb_bob
distortion_coefficients:
  rows: 1
  cols: 5
  data: [0.075457, -0.123735, -0.000860, 0.003511, 0.000000]
rectification_matrix:
  rows: 3
  cols: 3
  data: [1.000000, 0.000000, 0.000000, 0.000000, 1.000000, 0.000000, 0.000000, 0.000000, 1.000000]
projection_matrix:
  rows: 3
  cols: 4
  data: [582.372846, 0.000000, 314.581960, 0.000000, 0.000000, 584.369206, 232.844465, 0.000000, 0.000000, 0.000000, 1.000000, 0.000000]
